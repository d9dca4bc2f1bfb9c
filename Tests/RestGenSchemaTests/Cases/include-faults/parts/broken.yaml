types: {DefinedInTheBrokenFile: {fields: {pages: int}
