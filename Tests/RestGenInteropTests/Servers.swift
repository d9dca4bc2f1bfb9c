import Foundation

/// The real servers, which exist only under `make interop`.
enum Servers {
    static let rails: URL? = url(in: "RESTGEN_RAILS_URL")
    static let django: URL? = url(in: "RESTGEN_DJANGO_URL")
    static let jsonAPI: URL? = url(in: "RESTGEN_JSONAPI_URL")
    static let fastAPI: URL? = url(in: "RESTGEN_FASTAPI_URL")
    static let laravel: URL? = url(in: "RESTGEN_LARAVEL_URL")
    static let nginx: URL? = url(in: "RESTGEN_NGINX_URL")

    private static func url(in variable: String) -> URL? {
        ProcessInfo.processInfo.environment[variable].flatMap { URL(string: $0) }
    }
}
