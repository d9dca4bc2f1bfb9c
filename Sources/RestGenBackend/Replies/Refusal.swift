import RestGenRuntime

/// A request that gets an error status.
struct Refusal: Error {
    var status: Int
    var message: String
    var headers: RESTHeaders = RESTHeaders()
}

extension Refusal {
    init(malformedBody cause: any Error) {
        let status = (cause as? BodyFault)?.status ?? 400
        self.init(status: status, message: (status == 400 ? "the body is malformed: " : "") + "\(cause)")
    }
}

/// What is wrong with the fields of a record or a body. The route decides its status and its shape.
struct Invalid: Error, CustomStringConvertible {
    struct Fault {
        var path: [JSONPath.Step]
        var message: String

        /// Each key as a string, and each index as a number.
        var steps: [JSONValue] {
            path.map { step in
                switch step {
                case .key(let key): .string(key)
                case .index(let index): .number(JSONNumber(index))
                }
            }
        }

        /// As a server names a field: its key, or the path to it.
        var field: String {
            if path.count == 1, case .key(let key) = path[0] { key } else { JSONPath(steps: path).description }
        }
    }

    var faults: [Fault]

    init(_ faults: [Fault]) { self.faults = faults }

    init(_ path: JSONPath, _ message: String) { faults = [Fault(path: path.steps, message: message)] }

    var description: String {
        faults.map { "\($0.path.isEmpty ? "the value" : "'\($0.field)'") \($0.message)" }.joined(separator: "; ")
    }
}
