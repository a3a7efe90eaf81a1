"""Local names. A name's type is the join of all that is assigned to it, found by compiling again."""

from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import Frame, Relearn, Value, Variable
from tablewright.engine.native.memory import convert
from tablewright.engine.native.types import Type, join


def read(frame: Frame, variable: Variable) -> Value:
    """Faults if the name has no value yet, or has one of another type."""
    frame.code.require(frame.code.compare("eq", frame.code.get(variable.tag), variable.version + 1))
    return peek(frame, variable)


def peek(frame: Frame, variable: Variable) -> Value:
    code = frame.code
    type_ = frame.compiler.learnt[variable.key][variable.version]
    return Value(type_, tuple(map(code.get, variable.slots[variable.version])))


def write(frame: Frame, name: str, value: Value, *, outermost: bool = False) -> None:
    code, (scope, names) = frame.code, frame.scopes[0 if outermost else -1]
    if name not in names:
        names[name] = Variable((frame.key, scope, name), code.slot())
    variable = names[name]
    versions: list[Type] = frame.compiler.learnt.setdefault(variable.key, [])
    variable.version = version = _version_for(frame, versions, value.type)
    if version not in variable.slots:
        variable.slots[version] = [code.slot() for _ in range(versions[version].width)]
    for slot, word in zip(
        variable.slots[version], convert(frame, value, versions[version]).words, strict=True
    ):
        code.set(slot, word)
    code.set(variable.tag, version + 1)


def _version_for(frame: Frame, versions: list[Type], assigned: Type) -> int:
    for version, known in enumerate(versions):
        try:
            versions[version] = join(known, assigned)
        except CannotCompile:
            continue
        if versions[version] != known:
            raise Relearn(frame.key)
        return version
    versions.append(assigned)
    return len(versions) - 1
