/// Why a format cannot read or write a body.
package struct BodyFault: Error, CustomStringConvertible {
    package let description: String
    /// What a mock answers to a request with such a body.
    package let status: Int

    init(_ description: String, status: Int = 400) { (self.description, self.status) = (description, status) }
}
