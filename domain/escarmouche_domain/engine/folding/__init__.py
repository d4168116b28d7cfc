"""How each event changes the state. It judges nothing, rolls no die and measures nothing.

Beside what an event states, it keeps two running notes that views show: who last moved, attacked or cast,
and each player's timeouts in a row. What an event means for them is part of the stored format.
"""
