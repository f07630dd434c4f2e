scan: object
