/// Names that are in use. Letter case does not tell two apart.
struct TakenNames {
    private var taken: Set<String>
    /// The last number given to each name, so that thousands of namesakes do not each count from 2.
    private var numbers: [String: Int] = [:]

    init(_ names: [String] = []) { taken = Set(names.map { $0.lowercased() }) }

    func contains(_ name: String) -> Bool { taken.contains(name.lowercased()) }

    /// `name`, or else `name` and a number.
    mutating func claim(_ name: String) -> String {
        let key = name.lowercased()
        if taken.insert(key).inserted { return name }
        var number = (numbers[key] ?? 1) + 1
        while !taken.insert(key + String(number)).inserted { number += 1 }
        numbers[key] = number
        return name + String(number)
    }
}
