from trodden.files.cases import CaseSource, Shared


def read_case(path, overrides=None):
    """For a case with rows, with the first of them."""
    source = CaseSource(path)
    return source.read(source.rows[0], Shared(overrides or {}))
