"""The games that ship with Tablewright. Each is found through its entry point, like anyone's."""
