"""The function that stands at the top of every released set-up cell. Only its text is used."""


def _load_pegboard(exports: dict[str, str], sources: dict[str, str]) -> object:
    """Turn the sources below into modules, so that none of their names gets in your way."""
    import sys
    import types

    for name, source in sources.items():
        module = sys.modules[f"_pegboard.{name}"] = types.ModuleType(f"_pegboard.{name}")
        package = module.__package__ = module.__name__.rpartition(".")[0]
        sys.modules.setdefault(package, types.ModuleType(package))
        exec(compile(source, f"<pegboard {name}>", "exec"), vars(module))
    kit = types.ModuleType("pegboard")
    for name, home in exports.items():
        setattr(kit, name, getattr(sys.modules[f"_pegboard.{home}"], name))
    return kit
