from django.db import models


class Writer(models.Model):
    name = models.CharField(max_length=50)


class Tag(models.Model):
    label = models.CharField(max_length=50)


class Story(models.Model):
    headline = models.CharField(max_length=100)
    page_count = models.PositiveIntegerField()
    teaser = models.TextField(null=True)
    desk = models.CharField(max_length=5, choices=[("news", "news"), ("sport", "sport")], default="news")
    author = models.ForeignKey(Writer, on_delete=models.CASCADE, related_name="stories")
    copy_editor = models.ForeignKey(Writer, on_delete=models.SET_NULL, null=True, related_name="+")
    tags = models.ManyToManyField(Tag, blank=True)
