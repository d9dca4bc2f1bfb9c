import Foundation

/// The schema's types as one would write them for `JSONDecoder`. Properties are named as the wire has them, since a
/// key strategy would slow the peer down.
// swift-format-ignore: AlwaysUseLowerCamelCase
enum Synthesised {
    struct Order: Codable {
        struct Address: Codable { var street, city, postcode: String }

        var id: Int
        var reference, customer_name, email: String
        var note: String?
        var total: Double
        var quantity: Int
        var is_paid: Bool
        var created_at: Date
        var tags: [String]
        var address: Address
    }

    struct Placeholder: Codable {
        struct Comment: Codable {
            var id, postId: Int
            var name, email, body: String
        }

        struct Photo: Codable {
            var id, albumId: Int
            var title, url, thumbnailUrl: String
        }

        var comments: [Comment]
        var photos: [Photo]
    }

    struct Issue: Codable {
        enum State: String, Codable { case open, closed }

        struct Account: Codable {
            var id: Int
            var login: String
            var avatar_url: URL
            var site_admin: Bool
        }

        var id, number: Int
        var title: String
        var body: String?
        var state: State
        var user: Account
        var assignees: [Account]
        var locked: Bool
        var comments: Int
        var html_url: URL
        var created_at, updated_at: Date
        var closed_at: Date?
    }
}
