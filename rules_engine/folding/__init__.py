"""How facts change the state. Each module gives the `FACTS` that it takes, and `apply`."""
