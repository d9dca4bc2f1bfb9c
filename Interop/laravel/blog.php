<?php
// A blog, written as Laravel's manual would have it: Eloquent models, validation rules and API resources.
use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Http\Request;
use Illuminate\Http\Resources\Json\JsonResource;
use Illuminate\Routing\Controller;
use Illuminate\Routing\Middleware\SubstituteBindings;
use Illuminate\Support\Facades\Route;
use Illuminate\Support\Facades\Schema;

class Post extends Model
{
    protected $guarded = [];
    protected $casts = ['is_draft' => 'boolean', 'tags' => 'array', 'links' => 'array'];
}

class Comment extends Model
{
    protected $guarded = [];
}

class PostController extends Controller
{
    public function index(Request $request)
    {
        $query = $request->validate(['is_draft' => 'boolean', 'ids' => 'array']);
        $posts = Post::query();
        if (isset($query['is_draft'])) $posts->where('is_draft', $query['is_draft']);
        if (isset($query['ids'])) $posts->whereIn('id', $query['ids']);
        return JsonResource::collection($posts->paginate());
    }

    public function store(Request $request)
    {
        return new JsonResource(Post::create($this->fields($request, 'required')));
    }

    public function show(Post $post)
    {
        return new JsonResource($post);
    }

    public function update(Request $request, Post $post)
    {
        $post->update($this->fields($request, 'sometimes'));
        return new JsonResource($post);
    }

    public function destroy(Post $post)
    {
        $post->delete();
        return response()->noContent();
    }

    private function fields(Request $request, string $presence): array
    {
        $fields = $request->validate([
            'title' => "$presence|string|max:20",
            'is_draft' => "$presence|boolean",
            'tags' => 'nullable|array',
            'tags.*' => 'string',
            'links' => 'nullable|array',
            'links.*.label' => 'required|string|max:5',
            'links.*.href' => 'required|string',
            'cover' => 'nullable|file',
        ]);
        unset($fields['cover']);
        return $fields + ($request->hasFile('cover') ? ['cover_size' => $request->file('cover')->getSize()] : []);
    }
}

class CommentController extends Controller
{
    public function index()
    {
        return JsonResource::collection(Comment::orderBy('id')->cursorPaginate());
    }

    public function store(Request $request)
    {
        $fields = $request->validate(['body' => 'required|string', 'post_id' => 'required|exists:posts,id']);
        return new JsonResource(Comment::create($fields));
    }
}

if (!Schema::hasTable('posts')) {
    Schema::create('posts', function (Blueprint $table) {
        $table->id();
        $table->string('title');
        $table->boolean('is_draft');
        $table->json('tags')->nullable();
        $table->json('links')->nullable();
        $table->integer('cover_size')->nullable();
        $table->timestamps();
    });
    Schema::create('comments', function (Blueprint $table) {
        $table->id();
        $table->text('body');
        $table->foreignId('post_id');
        $table->timestamps();
    });
}

Route::middleware(SubstituteBindings::class)->group(function () {
    Route::apiResource('posts', PostController::class);
    Route::apiResource('comments', CommentController::class)->only(['index', 'store']);
});
