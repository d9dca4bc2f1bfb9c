import RestGenSchema

/// What a verification has found. The same finding is kept once, however often it is met.
package struct Report: Sendable {
    /// Errors for what the app would get wrong, and notes for what the schema lacks.
    package private(set) var findings: [Diagnostic] = []
    /// Why each route or check could not be tried.
    package private(set) var unreached: [(what: String, why: String)] = []
    package internal(set) var replyCount: Int = 0
    private var keys: Set<[String]> = []

    package init() {}

    package var faultCount: Int { findings.count { $0.severity == .error } }

    /// `kind` tells it from other findings at the same place.
    mutating func add(_ severity: Diagnostic.Severity, _ message: String, at location: SourceLocation, kind: String) {
        if keys.insert([location.description, kind]).inserted {
            findings.append(Diagnostic(severity, message, at: location))
        }
    }

    mutating func skip(_ what: String, _ why: String) {
        if keys.insert([what]).inserted { unreached.append((what, why)) }
    }
}
