/// A property that does not hold.
struct Finding: Error, CustomStringConvertible {
    let description: String
}

func require(_ condition: Bool, _ property: @autoclosure () -> String) throws {
    if !condition { throw Finding(description: "expected that " + property()) }
}
