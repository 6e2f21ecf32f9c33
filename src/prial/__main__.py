"""`python -m prial`, for when the `prial` command is not on the path."""

from _prial_command import main

if __name__ == "__main__":
    main()
