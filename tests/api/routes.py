"""Every operation on a person that the schema lists."""

from drf_spectacular.generators import SchemaGenerator

PREFIX = "/api/v1/users/{user}"
BODIES = {
    "/conversations": {"messages": [{"role": "user", "content": "Hello"}]},
    "/context": {"query": "What should I do about my bees, figs and dark mode?", "include_profile": True},
    "/questions/{id}/answer": {"choice": "yes"},
    "/preferences/{category}/{key}": {"value": "light"},
    "/forget": {"about": "my pets, music, where I live", "preview": True},
    "/memories": {"text": "User plays chess"},
}


def operations(**parameters):
    """Method, route and a valid body. Erasure comes last."""
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    for path, methods in sorted(paths.items(), key=lambda item: item[0] == PREFIX):
        route = path.removeprefix(PREFIX)
        for method in methods if path.startswith(PREFIX) else ():
            yield method.upper(), route.format(**parameters), None if method == "get" else BODIES.get(route, {})
