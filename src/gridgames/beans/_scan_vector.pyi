function: object
