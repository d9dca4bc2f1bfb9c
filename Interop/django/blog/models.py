"""Posts with integer keys, and their comments with UUID keys. Notes travel as XML."""

import uuid

from django.db import models


class Post(models.Model):
    title = models.CharField(max_length=200)
    body = models.TextField(blank=True, default="")
    status = models.CharField(max_length=20, choices={"draft": "Draft", "published": "Published"}, default="draft")
    price = models.DecimalField(max_digits=8, decimal_places=2, null=True)
    published_on = models.DateField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Comment(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    post = models.ForeignKey(Post, on_delete=models.CASCADE)
    body = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)


class Note(models.Model):
    title = models.CharField(max_length=20)
    code = models.CharField(max_length=20, default="007")
    pinned = models.BooleanField(default=False)
    view_count = models.IntegerField(null=True)
    price = models.DecimalField(max_digits=8, decimal_places=2, null=True)
    due_on = models.DateField(null=True)
    tags = models.JSONField(default=list)
