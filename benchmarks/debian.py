"""Debian's dependency graph, from the machine's own package lists."""

import re
import subprocess


def dependencies():
    """Each package with the first choice of each of its dependencies."""
    listing = subprocess.run(["apt-cache", "dumpavail"], capture_output=True, check=True).stdout
    pairs = []
    for field, value in re.findall(r"(?m)^(Package|Depends): (.*)", listing.decode()):
        if field == "Package":
            package = value
        else:
            pairs += [(package, each.split()[0]) for each in value.split(",")]
    return list(dict.fromkeys(pairs))
