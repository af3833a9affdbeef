from citeground.cli import main

main()
