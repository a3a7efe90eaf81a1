"""Turns LLVM's text into code for this processor, and keeps the result in the user's cache."""

import ctypes
import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
from platformdirs import user_cache_path

MOST_CACHED = 100
INLINING = 1000  # LLVM's usual 250 leaves small rules as calls
Entry = Callable[[int, int, int], int]


def cache_folder() -> Path:
    return Path(os.environ.get("TABLEWRIGHT_CACHE") or user_cache_path("tablewright")) / "compiled"


def load(text: str, compiling: Callable[[], None]) -> Entry:
    """The module's `run`. The cache is keyed by the text itself, so it can never be stale."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()

    def target() -> Any:
        return llvm.Target.from_default_triple().create_target_machine(processor, features, opt=2, jit=True)

    recipe = "\n".join(
        [llvmlite.__version__, llvm.get_process_triple(), processor, features, str(INLINING), text]
    )
    file = cache_folder() / f"{hashlib.sha256(recipe.encode()).hexdigest()[:32]}.o"
    if (code := _cached(file)) is None:
        compiling()
        code = _compile(text, target())
        _keep(file, code)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    # ctypes lets go of the interpreter's lock for the call, which is what lets threads share a run.
    entry: Any = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 4)(engine.get_function_address("run"))
    entry.engine = engine  # which owns the code
    loaded: Entry = entry
    return loaded


def _compile(text: str, target: Any) -> bytes:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    # A game's loops are short, so unrolling and vectorising them costs more than it saves.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    tuning.inlining_threshold = INLINING
    builder = llvm.create_pass_builder(target, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(target.emit_object(module))


def _cached(file: Path) -> bytes | None:
    with suppress(OSError):
        kept = file.read_bytes()
        if kept[:32] == hashlib.sha256(kept[32:]).digest():  # damaged code would crash the process
            with suppress(OSError):
                file.touch()
            return kept[32:]
    return None


def _keep(file: Path, code: bytes) -> None:
    with suppress(OSError):  # with no cache, the next run just compiles again
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(hashlib.sha256(code).digest() + code)
        Path(draft.name).replace(file)
        for old in sorted(file.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-MOST_CACHED]:
            old.unlink()
