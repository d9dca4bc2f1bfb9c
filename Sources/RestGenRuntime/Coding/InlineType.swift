/// The commonest field types, which are read straight into their slots, with no generic code.
enum InlineType: UInt8 {
    case general, string, int, bool, double, optionalString, optionalInt, optionalBool, optionalDouble

    var optional: InlineType {
        switch self {
        case .string: .optionalString
        case .int: .optionalInt
        case .bool: .optionalBool
        case .double: .optionalDouble
        default: .general
        }
    }

    /// Fills the slot and gives true, if the next value is plainly of its type. Else it reads nothing.
    @inline(__always)
    func read(into slot: UnsafeMutableRawPointer, from json: inout JSONReader) throws -> Bool {
        let byte = json.nextByte()
        switch self {
        case .general:
            return false
        case .string, .optionalString:
            guard byte == 0x22 else { return try self == .optionalString && readNil(String.self, slot, &json) }
            put(try json.string(), into: slot, isOptional: self == .optionalString)
        case .bool, .optionalBool:
            guard byte == 0x74 || byte == 0x66 else {
                return try self == .optionalBool && readNil(Bool.self, slot, &json)
            }
            put(try json.bool(), into: slot, isOptional: self == .optionalBool)
        case .int, .optionalInt:
            guard byte &- 0x30 < 10 || byte == 0x2D else {
                return try self == .optionalInt && readNil(Int.self, slot, &json)
            }
            let token = try json.numberToken()
            guard let value = json.int64(of: token).flatMap({ Int(exactly: $0) }) else { return rewind(&json, token) }
            put(value, into: slot, isOptional: self == .optionalInt)
        case .double, .optionalDouble:
            guard byte &- 0x30 < 10 || byte == 0x2D else {
                return try self == .optionalDouble && readNil(Double.self, slot, &json)
            }
            let token = try json.numberToken()
            guard let value = json.double(of: token) else { return rewind(&json, token) }
            put(value, into: slot, isOptional: self == .optionalDouble)
        }
        return true
    }

    /// Fills the slot and gives true, unless the key is absent or null.
    func take(into slot: UnsafeMutableRawPointer, from members: Members, key: JSONCodingKey, mayBeAbsent: Bool) throws
        -> Bool
    {
        func fill<Value>(_ value: Value?, _ optional: InlineType) -> Bool {
            if let value { put(value, into: slot, isOptional: self == optional) }
            return value != nil
        }
        return switch self {
        case .general: false
        case .string where !mayBeAbsent: fill(try members.decode(String.self, forKey: key), .optionalString)
        case .int where !mayBeAbsent: fill(try members.decode(Int.self, forKey: key), .optionalInt)
        case .string, .optionalString: fill(try members.decodeIfPresent(String.self, forKey: key), .optionalString)
        case .int, .optionalInt: fill(try members.decodeIfPresent(Int.self, forKey: key), .optionalInt)
        case .bool, .optionalBool: fill(try members.decodeIfPresent(Bool.self, forKey: key), .optionalBool)
        case .double, .optionalDouble: fill(try members.decodeIfPresent(Double.self, forKey: key), .optionalDouble)
        }
    }

    @inline(__always)
    private func put<Value>(_ value: consuming Value, into slot: UnsafeMutableRawPointer, isOptional: Bool) {
        if isOptional {
            slot.bindMemory(to: Value?.self, capacity: 1).initialize(to: value)
        } else {
            slot.bindMemory(to: Value.self, capacity: 1).initialize(to: value)
        }
    }

    @inline(__always)
    private func readNil<Value>(_: Value.Type, _ slot: UnsafeMutableRawPointer, _ json: inout JSONReader) throws
        -> Bool
    {
        guard try json.skipNull() else { return false }
        slot.bindMemory(to: Value?.self, capacity: 1).initialize(to: nil)
        return true
    }

    private func rewind(_ json: inout JSONReader, _ token: JSONReader.NumberToken) -> Bool {
        json.offset = token.start
        return false
    }
}
