import RestGenSchema

/// Keeps a fault in one place of a document from refusing all of it, whichever stage finds the fault.
///
/// The document is loaded again without each such place, and the error becomes a warning.
enum SlipRecovery {
    /// Leaving out one place can bring a fault in another to light.
    private static let roundLimit: Int = 12
    /// A document with more faults than this has no mere slips, and each costs a pass over it.
    private static let slipLimit: Int = 500

    /// - Parameter attempt: Loads the files without these places.
    /// - Returns: The first outcome, with its errors, if leaving places out does not help.
    static func load(_ attempt: ([SourceLocation]) -> DocumentLoader.Result) -> DocumentLoader.Result {
        let first = attempt([])
        var (latest, omitted, warnings) = (first, [SourceLocation](), [Diagnostic]())
        for _ in 0..<roundLimit where latest.schema.api == nil {
            let errors = latest.schema.diagnostics.filter { $0.severity == .error }
            guard omitted.count + errors.count <= slipLimit,
                errors.allSatisfy({ latest.documentFiles.contains($0.location.file) })
            else { return first }
            var places: Set<SourceLocation> = []
            for error in errors where places.insert(error.location).inserted {
                if !omitted.contains(error.location) {
                    let message = error.message + "; the document is read without this"
                    warnings.append(Diagnostic(.warning, message, at: error.location))
                }
                omitted.append(error.location)
            }
            latest = attempt(omitted)
            // Such a fault concerns the whole document, as an unknown name after `--only` does.
            if latest.schema.diagnostics == first.schema.diagnostics, omitted.count > errors.count { return first }
        }
        guard latest.schema.api != nil else { return first }
        latest.schema = latest.schema.adding(warnings)
        return latest
    }
}
