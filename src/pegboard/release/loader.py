"""The function that stands at the top of every released set-up cell. Only its text is used.

Students read it, and it has no type annotations for that reason.
"""

# mypy: ignore-errors


def _load_pegboard(packed):
    """Unpack Pegboard, the code that checks your answers and draws the boards."""
    import base64
    import importlib.util
    import json
    import sys
    import zlib

    # `packed` is a compressed dictionary, from the name of each module to its Python code.
    sources = json.loads(zlib.decompress(base64.b64decode(packed)))

    class Importer:
        """Lets Python import those modules as if they were files."""

        def find_spec(self, name, path, target=None):
            if name not in sources:
                return None
            is_package = any(other.startswith(name + ".") for other in sources)
            return importlib.util.spec_from_loader(name, self, is_package=is_package)

        def create_module(self, spec):
            return None  # an ordinary module will do

        def exec_module(self, module):
            exec(compile(sources[module.__name__], f"<{module.__name__}>", "exec"), vars(module))

    sys.meta_path.insert(0, Importer())
    for name in sources:
        sys.modules.pop(name, None)  # in case this cell has run before
    for name in sources:
        importlib.import_module(name)
    return sys.modules["_pegboard"]
