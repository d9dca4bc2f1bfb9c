import RestGenJSON

/// Tells objects whose keys are data from those whose keys are fields.
enum MapDetection {
    static func keysAreData(in objects: [JSONObject]) -> Bool {
        let keys = Set(objects.flatMap(\.keys))
        if keys.allSatisfy(isDatum) { return true }
        let values = objects.flatMap(\.values).filter { !$0.isNull }
        guard Set(values.map(\.kind)).count == 1, !keys.contains("id") else { return false }
        if keys.count >= 3, keys.allSatisfy(isCode) { return true }
        // Fields come back from one object to the next; data seldom does.
        return objects.count >= 3 && keys.count >= 6 && values.count * 2 < keys.count * 3
            && objects.allSatisfy { $0.count * 2 <= keys.count }
    }

    /// A number, date, UUID, address, path or generated identifier.
    private static func isDatum(_ key: String) -> Bool {
        let digits = key.count(where: \.isNumber)
        return key.isEmpty || digits == key.count || digits >= 4 || key.contains("/") || key.dropFirst().contains("@")
            || ScalarInference.isUUID(key)
    }

    /// Such as `en`, `pt-BR`, `DE` or `EUR`.
    private static func isCode(_ key: String) -> Bool {
        let isCapitals = key.allSatisfy(\.isUppercase)
        let isLocale = key.count == 5 && "-_".contains(key.dropFirst(2).prefix(1)) && key.last?.isUppercase == true
        return isLocale || (key.count == 2 && key.allSatisfy(\.isLetter)) || (key.count == 3 && isCapitals)
    }
}
