/// The templates in this folder, embedded so that the binary needs no files beside it.
package enum BuiltInTemplates {
    package static let all: [(name: String, text: String)] = [
        ("Doc", PackageResources.Doc_mustache),
        ("Enum", PackageResources.Enum_mustache),
        ("Fixtures", PackageResources.Fixtures_mustache),
        ("Header", PackageResources.Header_mustache),
        ("Methods", PackageResources.Methods_mustache),
        ("Models", PackageResources.Models_mustache),
        ("Recipes", PackageResources.Recipes_mustache),
        ("RouteEnum", PackageResources.RouteEnum_mustache),
        ("Routes", PackageResources.Routes_mustache),
        ("Struct", PackageResources.Struct_mustache),
        ("Union", PackageResources.Union_mustache),
    ].map { ($0, String(decoding: $1, as: UTF8.self)) }
}
