"""The function that stands at the top of every released set-up cell. Only its text is used."""


def _load_pegboard(exports: dict[str, str], sources: dict[str, str]) -> object:
    """Turn the sources below into modules, so that none of their names gets in your way.

    Each starts with the names of the kit's modules before it, and need not import those.
    """
    import sys
    import types

    modules = {"": types.ModuleType("_pegboard")}
    known: dict[str, object] = {}
    kit = sys.modules["_pegboard"] = modules[""]
    for path, source in sources.items():
        package, _, name = path.rpartition(".")
        module = modules[path] = types.ModuleType(f"_pegboard.{path}")
        sys.modules[module.__name__], module.__package__ = module, modules[package].__name__
        vars(module).update(known)
        exec(compile(source, f"<pegboard {path}>", "exec"), vars(module))
        if path.startswith("kit"):
            known = {key: value for key, value in vars(module).items() if key[0] != "_"}
        setattr(modules[package], name, module)
        for public, home in exports.items():
            if home.startswith(f"{path}:"):
                setattr(kit, public, getattr(module, home.partition(":")[2]))
    return kit
