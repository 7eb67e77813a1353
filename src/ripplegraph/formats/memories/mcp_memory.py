from ripplegraph.formats.interface import Format

FORMAT = Format(lambda source: iter(()))
