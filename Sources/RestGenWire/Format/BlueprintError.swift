/// A blueprint that cannot be read, or whose fixtures cannot be made.
package struct BlueprintError: Error, Hashable, Sendable, CustomStringConvertible {
    package let description: String
    /// The index of the resource whose fixtures are at fault.
    package let resource: Int?

    init(_ description: String, resource: Int? = nil) { (self.description, self.resource) = (description, resource) }

    static func damaged(_ fault: String) -> BlueprintError {
        BlueprintError("the blueprint is damaged: \(fault); generate the fixtures again")
    }
}
