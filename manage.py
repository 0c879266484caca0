#!/usr/bin/env python
from prefsite.cli import main

if __name__ == "__main__":
    main()
