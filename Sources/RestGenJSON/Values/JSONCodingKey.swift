/// Any text as a key of a `Codable` container.
package struct JSONCodingKey: CodingKey {
    package let stringValue: String
    package var intValue: Int? { nil }

    package init(_ key: String) { stringValue = key }
    package init?(stringValue: String) { self.init(stringValue) }
    package init?(intValue: Int) { self.init(String(intValue)) }
}
