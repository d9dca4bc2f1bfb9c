/// The commonest field types, which a plan reads, writes and compares in place, with no generic code.
enum Shortcut: UInt8 {
    case general, string, int, bool, double, optionalString, optionalInt, optionalBool, optionalDouble

    var optional: Shortcut {
        switch self {
        case .string: .optionalString
        case .int: .optionalInt
        case .bool: .optionalBool
        case .double: .optionalDouble
        default: .general
        }
    }

    /// Initialises the field and gives true, if the next value is plainly of its type. Else it reads nothing.
    @inline(__always)
    func read(into field: UnsafeMutableRawPointer, from json: inout JSONReader) throws -> Bool {
        let byte = json.nextByte()
        switch self {
        case .general:
            return false
        case .string, .optionalString:
            guard byte == 0x22 else { return try self == .optionalString && readNil(String.self, field, &json) }
            put(try json.string(), into: field, isOptional: self == .optionalString)
        case .bool, .optionalBool:
            guard byte == 0x74 || byte == 0x66 else {
                return try self == .optionalBool && readNil(Bool.self, field, &json)
            }
            put(try json.bool(), into: field, isOptional: self == .optionalBool)
        case .int, .optionalInt:
            guard byte &- 0x30 < 10 || byte == 0x2D else {
                return try self == .optionalInt && readNil(Int.self, field, &json)
            }
            let token = try json.numberToken()
            guard let value = json.int64(of: token).flatMap({ Int(exactly: $0) }) else { return rewind(&json, token) }
            put(value, into: field, isOptional: self == .optionalInt)
        case .double, .optionalDouble:
            guard byte &- 0x30 < 10 || byte == 0x2D else {
                return try self == .optionalDouble && readNil(Double.self, field, &json)
            }
            let token = try json.numberToken()
            guard let value = json.double(of: token) else { return rewind(&json, token) }
            put(value, into: field, isOptional: self == .optionalDouble)
        }
        return true
    }

    /// Writes the field and gives true, unless it is nil or needs its coder.
    @inline(__always)
    func write(_ field: UnsafeRawPointer, to json: inout JSONWriter) -> Bool {
        switch self {
        case .general:
            return false
        case .string, .optionalString:
            guard let value: String = get(field, isOptional: self == .optionalString) else { return false }
            json.string(value)
        case .bool, .optionalBool:
            guard let value: Bool = get(field, isOptional: self == .optionalBool) else { return false }
            json.bool(value)
        case .int, .optionalInt:
            guard let value: Int = get(field, isOptional: self == .optionalInt) else { return false }
            json.integer(Int64(value))
        case .double, .optionalDouble:
            guard let value: Double = get(field, isOptional: self == .optionalDouble) else { return false }
            return json.double(value)
        }
        return true
    }

    /// Nil if the fields need their coder.
    @inline(__always)
    func isEqual(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer) -> Bool? {
        func same<Value: Equatable>(_ type: Value.Type) -> Bool {
            left.assumingMemoryBound(to: type).pointee == right.assumingMemoryBound(to: type).pointee
        }
        return switch self {
        case .general: nil
        case .string: same(String.self)
        case .int: same(Int.self)
        case .bool: same(Bool.self)
        case .double: same(Double.self)
        case .optionalString: same(String?.self)
        case .optionalInt: same(Int?.self)
        case .optionalBool: same(Bool?.self)
        case .optionalDouble: same(Double?.self)
        }
    }

    @inline(__always)
    private func put<Value>(_ value: consuming Value, into field: UnsafeMutableRawPointer, isOptional: Bool) {
        if isOptional {
            field.assumingMemoryBound(to: Value?.self).initialize(to: value)
        } else {
            field.assumingMemoryBound(to: Value.self).initialize(to: value)
        }
    }

    @inline(__always)
    private func get<Value>(_ field: UnsafeRawPointer, isOptional: Bool) -> Value? {
        isOptional
            ? field.assumingMemoryBound(to: Value?.self).pointee : field.assumingMemoryBound(to: Value.self).pointee
    }

    @inline(__always)
    private func readNil<Value>(_: Value.Type, _ field: UnsafeMutableRawPointer, _ json: inout JSONReader) throws
        -> Bool
    {
        guard try json.skipNull() else { return false }
        field.assumingMemoryBound(to: Value?.self).initialize(to: nil)
        return true
    }

    private func rewind(_ json: inout JSONReader, _ token: JSONReader.NumberToken) -> Bool {
        json.offset = token.start
        return false
    }
}
