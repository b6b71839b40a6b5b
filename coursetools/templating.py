"""The Jinja configuration: values are escaped, and an undefined name is an error."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def create_template_environment(package: str, directory: str = "templates") -> Environment:
    return Environment(
        loader=PackageLoader(package, directory),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
