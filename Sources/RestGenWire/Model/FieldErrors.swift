import RestGenJSON

/// Where a validation failure's body names the fields at fault.
package struct FieldErrors: Sendable {
    /// The paths, inside each object of a list, of the wire key at fault and of the message.
    package struct Item: Sendable {
        package var field: JSONPath
        package var message: JSONPath

        package init(field: JSONPath, message: JSONPath) { (self.field, self.message) = (field, message) }

        /// Pydantic's way, which its `loc` gives away: a list of steps, as in `["body", "tags", 0]`.
        package var namesFieldBySteps: Bool { field == JSONPath(key: "loc") }
    }

    /// Nil for the root of the body.
    package var path: JSONPath?
    /// Nil when the errors are an object from wire keys to messages.
    package var item: Item?

    package init(path: JSONPath? = nil, item: Item? = nil) { (self.path, self.item) = (path, item) }
}
