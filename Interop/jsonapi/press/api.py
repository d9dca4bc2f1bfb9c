from typing import ClassVar

from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter
from rest_framework_json_api import serializers, views

from press.models import Story, Tag, Writer


class TagSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tag
        fields = ("id", "label")


class WriterSerializer(serializers.ModelSerializer):
    included_serializers: ClassVar = {"stories": "press.api.StorySerializer"}

    class Meta:
        model = Writer
        fields = ("id", "name", "stories")
        read_only_fields = ("stories",)


class StorySerializer(serializers.ModelSerializer):
    included_serializers: ClassVar = {
        "author": WriterSerializer,
        "copy_editor": WriterSerializer,
        "tags": TagSerializer,
    }

    class Meta:
        model = Story
        fields = "__all__"


class TagViews(views.ModelViewSet):
    queryset = Tag.objects.order_by("id")
    serializer_class = TagSerializer


class WriterViews(views.ModelViewSet):
    queryset = Writer.objects.order_by("id")
    serializer_class = WriterSerializer


class StoryViews(views.ModelViewSet):
    queryset = Story.objects.order_by("id")
    serializer_class = StorySerializer
    filterset_fields = ("desk", "author")
    ordering_fields = ("headline", "page_count")


router = SimpleRouter(trailing_slash=False)
router.register("tags", TagViews)
router.register("writers", WriterViews)
router.register("stories", StoryViews)
urlpatterns = [*router.urls, path("openapi.json", SpectacularJSONAPIView.as_view())]
