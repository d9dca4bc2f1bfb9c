"""The routes: posts are paged by number, and comments by cursor. /openapi/ describes them."""

from django.urls import path
from drf_spectacular.views import SpectacularAPIView
from rest_framework import filters, pagination, routers, serializers, viewsets

from blog.models import Comment, Post


class PostSerializer(serializers.ModelSerializer):
    class Meta:
        model = Post
        fields = "__all__"


class CommentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Comment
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


router = routers.SimpleRouter()
router.register("posts", PostViewSet)
router.register("comments", CommentViewSet)
urlpatterns = [*router.urls, path("openapi/", SpectacularAPIView.as_view())]
