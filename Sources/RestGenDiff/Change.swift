import RestGenJSON
import RestGenSchema

/// One difference between two descriptions of an API.
package struct Change: Sendable {
    /// In order of weight.
    package enum Verdict: Comparable, CaseIterable, Sendable {
        case safe, source, breaking
    }

    /// What travels, to show that an app built from the old description fails.
    package struct Witness: Sendable {
        package var isReply: Bool
        package var route: String
        package var method: String
        /// With its query.
        package var target: String
        package var body: JSONValue?
    }

    package let verdict: Verdict
    package let message: String
    /// In the new description.
    package let location: SourceLocation
    /// The names of the routes that it reaches, as the old description has them.
    package var routes: [String] = []
    package var witness: Witness?
}
