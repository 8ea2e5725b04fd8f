"""Where the `etherflyer` command and `python -m etherflyer` start."""

import gc

INTERRUPTED = 130  # as shells report Ctrl-C


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and no rubbish: looking takes a tenth
    try:
        # Imported here so that Ctrl-C is quiet from the first moment.
        from etherflyer import cli

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


if __name__ == "__main__":
    main()
