import Foundation
import RestGenRuntime

let blog = BlogClient(auth: .bearer("token"), transport: PostsTransport())

let post = try await blog.posts.create(Post.Draft(title: "Hello", summary: "A first post", authorID: 1))
print("Created post \(post.id), with the status \(post.status.rawValue)\n")

var edited = post
edited.title = "Hello, world"
edited.summary = nil
let saved = try await blog.posts.save(edited, from: post)
print("Saved only what changed; the title is now \"\(saved.title)\"\n")

do {
    _ = try await blog.posts.create(Post.Draft(title: "", authorID: 1))
} catch let error as RESTError {
    print("Refused: the title \(error.fieldErrors["title"]?.first ?? "is wrong")\n")
}

for try await post in blog.posts.all() {
    print("Listed post \(post.id), \"\(post.title)\"\n")
}

try await blog.posts.delete(post.id)
print("Deleted post \(post.id)")
