"""How often Trodden stays green through a redesign, and how often through a bug.

Cases are recorded on an unchanged app and then run on changed ones. What really happened is read
from the app's own state, never from Trodden's report.
"""
