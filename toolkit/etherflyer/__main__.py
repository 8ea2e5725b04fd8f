from etherflyer.cli import main

main()
