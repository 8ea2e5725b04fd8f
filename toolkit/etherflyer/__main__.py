"""Where the `etherflyer` command and `python -m etherflyer` start."""

import gc
import os

INTERRUPTED = 130  # as shells report Ctrl-C


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and no rubbish: looking takes a tenth
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # we have no use for its idle threads
    try:
        # Imported here so that Ctrl-C is quiet from the first moment.
        from etherflyer import cli

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    finally:
        gc.freeze()  # or Python would search everything once more as it exits


if __name__ == "__main__":
    main()
