"""How each event changes the state. These record facts: no rules, no dice, no geometry."""
