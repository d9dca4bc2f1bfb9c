#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension JSONValue: Codable {
    public init(from decoder: any Decoder) throws {
        self = try DeepRecursion.run { try JSONValue(from: decoder, nesting: $0) }
    }

    package init(from decoder: any Decoder, nesting: Nesting) throws {
        let single = try decoder.singleValueContainer()
        if single.decodeNil() {
            self = .null
        } else if let text = try? single.decode(String.self) {
            self = .string(text)
        } else if let number = JSONNumber(from: single) {
            self = .number(number)
        } else if let flag = try? single.decode(Bool.self) {
            self = .bool(flag)
        } else if let members = try? decoder.container(keyedBy: JSONCodingKey.self) {
            let inner = try nesting.deeper()
            var object = JSONObject()
            for key in members.allKeys.sorted(by: { $0.stringValue < $1.stringValue }) {
                object[key.stringValue] = try JSONValue(from: members.superDecoder(forKey: key), nesting: inner)
            }
            self = .object(object)
        } else if var container = try? decoder.unkeyedContainer() {
            let inner = try nesting.deeper()
            var items: [JSONValue] = []
            while !container.isAtEnd { items.append(try JSONValue(from: container.superDecoder(), nesting: inner)) }
            self = .array(items)
        } else {
            let message = "the decoder gives no JSON value here, as for a number beyond the range of a Double"
            throw DecodingError.dataCorruptedError(in: single, debugDescription: message)
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .object(let object):
            var members = encoder.container(keyedBy: JSONCodingKey.self)
            for (key, value) in object { try members.encode(value, forKey: JSONCodingKey(key)) }
        case .array(let items):
            var container = encoder.unkeyedContainer()
            for item in items { try container.encode(item) }
        default:
            var single = encoder.singleValueContainer()
            try encodeScalar(to: &single)
        }
    }

    private func encodeScalar(to single: inout any SingleValueEncodingContainer) throws {
        switch self {
        case .bool(let flag): try single.encode(flag)
        case .string(let text): try single.encode(text)
        case .number(let number): try number.encode(to: &single)
        default: try single.encodeNil()
        }
    }
}

extension JSONNumber {
    /// A decoder does not hand out a number's text, so this asks for the types that lose least.
    package init?(from single: any SingleValueDecodingContainer) {
        guard let double = try? single.decode(Double.self), let nearest = JSONNumber(double) else { return nil }
        if let decimal = try? single.decode(Decimal.self), let exact = JSONNumber(decimal), exact.double == double {
            self = exact
        } else if abs(double) > 0x1p53, let whole = try? single.decode(Int64.self) {
            self.init(whole)
        } else {
            self = nearest
        }
    }

    fileprivate func encode(to single: inout any SingleValueEncodingContainer) throws {
        if let int64 {
            try single.encode(int64)
        } else if let double, JSONNumber(double) == self {
            try single.encode(double)
        } else if let decimal {
            try single.encode(decimal)
        } else {
            try single.encode(double ?? .infinity)
        }
    }
}
