#!/usr/bin/env python3
from table.cli import main

if __name__ == "__main__":
    main()
