case: Trial
goal: put the cheapest rope in my locker
