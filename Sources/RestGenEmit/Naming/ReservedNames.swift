import RestGenSchema

/// The names that a schema's names must keep clear of. Adding one renames users' types, which breaks their code.
enum ReservedNames {
    /// Usable in backticks.
    static let keywords: Set<String> = names(
        """
        as associatedtype async await borrowing break case catch class consuming continue default defer deinit do else \
        enum extension fallthrough false fileprivate for func guard if import in internal is isolated nil nonisolated \
        operator precedencegroup private protocol public repeat rethrows return sending static struct subscript super \
        switch throw throws true try typealias where while
        """)

    /// Not usable, or awkward, even in backticks.
    static let anyMember: Set<String> = names("self init inout let var Self Type Protocol Any")

    static let field: Set<String> = anyMember.union(
        names(
            "hashValue restCoder restKey restKeyPath restMapping restRecord restRoutes Draft Patch Query SortField RESTBox RESTLiteral RESTTransformer"
        )
    )

    /// `none` and `null` would be taken for the members of `Optional`.
    static let enumCase: Set<String> = anyMember.union(names("allCases hashValue none null rawValue restCoder"))

    static let variant: Set<String> = anyMember.union(
        names("hashValue none restCoder restVariant restVariants unknown"))

    static let recipe: Set<String> = anyMember.union(["standard"])

    static let route: Set<String> = anyMember.union(
        names("base client configure defaultBaseURL endpoint method path requiresAuth restRoutes with"))

    /// Types of Swift and Foundation that an app would miss, and those that generated code declares or names.
    static let types: Set<String> = names(
        """
        Any AnyObject Protocol Self Type Swift Foundation Observation RestGenJSON RestGenRuntime \
        Actor AnyHashable Array AsyncSequence AsyncStream Bool CaseIterable Character Clock ClosedRange Codable \
        CodingKey CodingKeys Collection Comparable CustomStringConvertible Decodable Decoder DecodingError Dictionary \
        Double Duration Encodable Encoder EncodingError Equatable Error Float Hashable Hasher Identifiable Int Int8 \
        Int16 Int32 Int64 KeyPath MainActor Mirror Never Optional OptionSet Range RawRepresentable Regex Result Sendable \
        Sequence Set String Substring Task TaskGroup UInt UInt8 UInt16 UInt32 UInt64 Void \
        Bundle Calendar Data Date DateComponents DateFormatter DateInterval Decimal FileHandle FileManager Formatter \
        IndexPath JSONDecoder JSONEncoder Locale Measurement Notification NotificationCenter Operation Predicate Process \
        Progress Stream Thread TimeInterval TimeZone Timer URL URLComponents URLError URLRequest URLResponse URLSession \
        UUID UserDefaults \
        CalendarDate JSONNumber JSONObject JSONPath JSONSyntaxError JSONValue \
        AllCases Draft ID Key Patch Query RawValue Resource SortField
        """
    ).union(ScalarType.allCases.map(\.swiftName))

    /// Kept, but noted, since a file that imports the framework must then qualify its type.
    static let frameworks: [(name: String, types: Set<String>)] = [
        (
            "SwiftUI",
            names(
                """
                Alert Animation App Binding Button Color Divider Environment Font Form Gauge Grid Group Image Label Layout \
                Link List Menu Namespace Path Picker Scene Section Settings Shape Spacer State Tab Table Text Toggle \
                Transaction View Window
                """)
        ),
        ("Swift Testing", names("Attachment Comment Confirmation Issue Tag Test Trait")),
    ]

    /// The runtime keeps `REST` and a capital for its own types, present and future.
    static func isRuntimeName(_ name: String) -> Bool {
        name.hasPrefix("REST") && name.dropFirst(4).first?.isUppercase == true
    }

    private static func names(_ text: String) -> Set<String> { Set(text.split(separator: " ").map(String.init)) }
}
