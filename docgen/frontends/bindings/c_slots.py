"""The special methods that the slots of a type stand for, each with its parameters."""

_BINARY = {
    "add": "add",
    "subtract": "sub",
    "multiply": "mul",
    "remainder": "mod",
    "power": "pow",
    "floor_divide": "floordiv",
    "true_divide": "truediv",
    "matrix_multiply": "matmul",
    **{name: name for name in ("lshift", "rshift", "and", "xor", "or")},
}
_WITHOUT_ARGUMENTS = {
    "tp_repr": "repr",
    "tp_str": "str",
    "tp_hash": "hash",
    "tp_iter": "iter",
    "tp_iternext": "next",
    "sq_length": "len",
    "mp_length": "len",
    "nb_negative": "neg",
    "nb_positive": "pos",
    "nb_absolute": "abs",
    **{f"nb_{name}": name for name in ("bool", "invert", "int", "float", "index")},
}
_WITH_AN_OPERAND = {
    "tp_richcompare": "eq",
    "sq_concat": "add",
    "sq_repeat": "mul",
    "sq_contains": "contains",
    "sq_inplace_concat": "iadd",
    "sq_inplace_repeat": "imul",
    **{f"nb_{slot}": name for slot, name in _BINARY.items()},
    **{f"nb_inplace_{slot}": f"i{name}" for slot, name in _BINARY.items()},
}

SPECIAL_METHODS: dict[str, tuple[str, str]] = {
    "tp_new": ("__new__", "(cls, *args, **kwargs)"),
    "tp_init": ("__init__", "(self, *args, **kwargs)"),
    "tp_call": ("__call__", "(self, *args, **kwargs)"),
    **dict.fromkeys(("sq_item", "mp_subscript"), ("__getitem__", "(self, key, /)")),
    **dict.fromkeys(("sq_ass_item", "mp_ass_subscript"), ("__setitem__", "(self, key, value, /)")),
    **{slot: (f"__{name}__", "(self)") for slot, name in _WITHOUT_ARGUMENTS.items()},
    **{slot: (f"__{name}__", "(self, other, /)") for slot, name in _WITH_AN_OPERAND.items()},
}
