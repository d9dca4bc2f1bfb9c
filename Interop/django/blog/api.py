"""The routes: posts are paged by number, and comments by cursor. /openapi/ describes them."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import filters, pagination, routers, serializers, viewsets
from rest_framework_xml.parsers import XMLParser
from rest_framework_xml.renderers import XMLRenderer

from blog.models import Comment, Note, Post


class PostSerializer(serializers.ModelSerializer):
    class Meta:
        model = Post
        fields = "__all__"


class CommentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Comment
        fields = "__all__"


class NoteSerializer(serializers.ModelSerializer):
    tags = serializers.ListField(child=serializers.CharField(), required=False)

    class Meta:
        model = Note
        fields = "__all__"


class NumberedPages(pagination.PageNumberPagination):
    page_size = 2
    page_size_query_param = "page_size"


class CursorPages(pagination.CursorPagination):
    page_size = 2
    ordering = "created_at"


class PostViewSet(viewsets.ModelViewSet):
    queryset = Post.objects.order_by("id")
    serializer_class = PostSerializer
    pagination_class = NumberedPages
    filter_backends = (*viewsets.ModelViewSet.filter_backends, filters.OrderingFilter)
    filterset_fields = ("status",)
    ordering_fields = ("title",)


class CommentViewSet(viewsets.ModelViewSet):
    queryset = Comment.objects.all()
    serializer_class = CommentSerializer
    pagination_class = CursorPages
    filterset_fields = ("post",)


@extend_schema(exclude=True)
class NoteViewSet(viewsets.ModelViewSet):
    """Speaks XML and nothing else."""

    queryset = Note.objects.order_by("id")
    serializer_class = NoteSerializer
    pagination_class = NumberedPages
    parser_classes = (XMLParser,)
    renderer_classes = (XMLRenderer,)


router = routers.SimpleRouter()
router.register("posts", PostViewSet)
router.register("comments", CommentViewSet)
router.register("notes", NoteViewSet)
urlpatterns = [*router.urls, path("openapi/", SpectacularAPIView.as_view())]
