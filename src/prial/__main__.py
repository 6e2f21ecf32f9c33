"""`python -m prial`, for when the `prial` command is not on the path."""

from prial._cli.main import main

if __name__ == "__main__":
    main()
