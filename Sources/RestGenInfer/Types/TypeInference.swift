import RestGenJSON
import RestGenSchema

/// Finds the types of values, and collects the nested objects among them. Identical ones are shared.
struct TypeInference {
    /// Whatever lies deeper is `json`, which bounds the recursion here.
    private static let depthLimit: Int = 16

    private(set) var shapes: [ObjectOutline] = []
    private(set) var remarks: [Remark] = []
    private var indexes: [[String: InferredType]: Int] = [:]

    mutating func type(of values: [JSONValue], key: String, depth: Int = 0) -> InferredType {
        let present = values.filter { !$0.isNull }
        let type = type(ofPresent: present, key: key, depth: depth)
        return present.count < values.count ? .optional(type) : type
    }

    mutating func shape(of objects: [JSONObject], depth: Int = 0) -> ObjectOutline {
        let recursion = Recursion(objects)
        var shape = ObjectOutline(isOpen: objects.isEmpty)
        for (key, values) in MemberValues.all(of: recursion.objects).map({ ($0.key, $0.values) }) {
            guard !key.isEmpty else {
                shape.isOpen = true
                continue
            }
            let type = recursion.fields[key] ?? type(ofPresent: values, key: key, depth: depth + 1)
            let isOptional = values.count < recursion.objects.count
            shape.members.append(
                ObjectOutline.Member(key: key, type: isOptional ? .optional(type) : type, values: values))
        }
        remarks += shape.members.compactMap(\.remark)
        return shape
    }

    private mutating func type(ofPresent values: [JSONValue], key: String, depth: Int) -> InferredType {
        guard let kind = values.first?.kind, values.allSatisfy({ $0.kind == kind }) else { return .scalar(.json) }
        switch kind {
        case .bool: return .scalar(.bool)
        case .number: return ScalarInference.type(of: values.compactMap(\.number), key: key)
        case .string: return ScalarInference.type(of: values.compactMap(\.string), key: key)
        case .array where depth < Self.depthLimit:
            return .list(element(of: values.flatMap { $0.array ?? [] }, key: key, depth: depth))
        case .object where depth < Self.depthLimit:
            let objects = values.compactMap(\.object)
            if MapDetection.keysAreData(in: objects) {
                return .map(element(of: objects.flatMap(\.values), key: key, depth: depth))
            }
            return .object(share(shape(of: objects, depth: depth), role: NameAllocator.declaredType(of: values) ?? key))
        case .null, .array, .object: return .scalar(.json)
        }
    }

    private mutating func element(of values: [JSONValue], key: String, depth: Int) -> InferredType {
        let type = type(of: values, key: key == "data" ? "item" : Inflector.singular(key), depth: depth + 1)
        // No transformer is written for an element, and `json` holds null already.
        if case .transformed(_, let wire, _) = type.unwrapped {
            return type.isOptional ? .optional(.scalar(wire)) : .scalar(wire)
        }
        return type.unwrapped == .scalar(.json) ? .scalar(.json) : type
    }

    private mutating func share(_ shape: ObjectOutline, role: String) -> Int {
        var signature = Dictionary(shape.members.map { ($0.key, $0.type) }) { first, _ in first }
        if shape.isOpen { signature[""] = .scalar(.json) }
        let index = indexes[signature] ?? shapes.count
        if index == shapes.count { shapes.append(shape) }
        indexes[signature] = index
        shapes[index].roles.append(role)
        return index
    }
}
