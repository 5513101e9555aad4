case: Search the site
goal: Search the site for compost; the results should include "Starting a compost heap" and "Growing tomatoes" but not "Pruning roses".
