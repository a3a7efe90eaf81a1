from tablewright.engine.native import machine

MODULE = "define i64 @run(i64 %a, i64 %b, i64 %c) {{\n  %sum = add i64 %a, {}\n  ret i64 %sum\n}}"


def test_code_is_compiled_once_checked_and_pruned(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(machine, "MOST_CACHED", 2)
    compiles = []

    def add(number):
        return machine.load(MODULE.format(number), lambda: compiles.append(number))(10, 0, 0)

    assert [add(1), add(1)] == [11, 11]
    (file,) = machine.cache_folder().iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    assert [add(1), add(2), add(3)] == [11, 12, 13]
    assert compiles == [1, 1, 2, 3]
    assert len(list(machine.cache_folder().iterdir())) == 2
