"""Random values that a pack's schema allows."""

from msgspec import inspect


def invented(shape, rng, name=""):
    """A value that the schema allows, as often at one of its bounds as between them."""
    match shape:
        case inspect.UnionType():
            return invented(rng.choice(shape.types), rng, name)
        case inspect.IntType() | inspect.FloatType():
            low, high = (1, 99) if name in ("x", "y") else (shape.ge, shape.le)
            between = low + (high - low) * rng.random() ** 3
            value = rng.choice((low, high, between, between))
            return round(value) if isinstance(shape, inspect.IntType) else round(value, 2)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.LiteralType():
            return rng.choice(shape.values)
        case inspect.StrType():
            return {"hostile": "beast", "spells": rng.choice("ab")}.get(name, f"w{rng.getrandbits(30)}")
        case inspect.VarTupleType() if name == "abilities":
            return []
        case inspect.VarTupleType():
            size = rng.randint(max(shape.min_length or 0, 1), min(shape.max_length, 3))
            return [invented(shape.item_type, rng, name) for _ in range(size)]
        case inspect.StructType():
            fields = {field.name: invented(field.type, rng, field.name) for field in shape.fields}
            return fields | ({shape.tag_field: shape.tag} if shape.tag else {})
    return None
