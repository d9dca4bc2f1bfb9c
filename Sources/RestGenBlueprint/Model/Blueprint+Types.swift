import RestGenJSON

extension Blueprint {
    package enum Definition: Sendable {
        case object(Object)
        case enumeration(values: [JSONValue], isClosed: Bool)
        /// A variant's name is its tag's value. One that is not an object carries no tag.
        case union(variants: [(name: String, shape: Shape)], tag: String?)
    }

    package struct Object: Sendable {
        /// The schema's name.
        package var name: String
        package var fields: [Field]
        /// The shape of the values under undeclared keys, if those are kept.
        package var extra: Shape?
        /// Each named recipe as the fields that it has, with their paths and shapes under it.
        package var recipes: [String: [Field]] = [:]

        package init(name: String, fields: [Field]) { (self.name, self.fields) = (name, fields) }
    }

    package struct Field: Sendable {
        /// The schema's name.
        package var name: String
        package var path: JSONPath
        package var shape: Shape
        /// As on the wire, after any codec. Never null.
        package var defaultValue: JSONValue?
        /// As on the wire, after any codec.
        package var example: JSONValue?
        package var isOnModel: Bool = true
        package var isOnDraft: Bool = true
        package var isOnPatch: Bool = true
        /// Whether a form joins the items of its list by commas.
        package var usesCommas: Bool = false
        /// They bound the value that the codecs read.
        package var constraints: Constraints = Constraints()

        package init(name: String, path: JSONPath, shape: Shape) {
            (self.name, self.path, self.shape) = (name, path, shape)
        }
    }
}
