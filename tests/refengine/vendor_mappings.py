"""Vendors' input and output mappings, as XML."""


def camunda(inputs=(), outputs=()):
    parameters = "".join(
        f'<camunda:{way}Parameter name="{name}">{value}</camunda:{way}Parameter>'
        for way, values in (("input", inputs), ("output", outputs))
        for name, value in dict(values).items()
    )
    return f"<extensionElements><camunda:inputOutput>{parameters}</camunda:inputOutput></extensionElements>"


def zeebe(inputs=(), outputs=()):
    mappings = "".join(
        f"""<zeebe:{way} source='{source}' target="{target}"/>"""
        for way, values in (("input", inputs), ("output", outputs))
        for target, source in dict(values).items()
    )
    return f"<extensionElements><zeebe:ioMapping>{mappings}</zeebe:ioMapping></extensionElements>"
