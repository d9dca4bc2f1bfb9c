<?php
// Starts a Laravel app with the framework's own kernel, middleware and error handler. APP_FOLDER holds what it writes.
use Illuminate\Foundation;

require 'Illuminate/autoload.php';

class Kernel extends Foundation\Http\Kernel
{
    protected $middleware = [
        Foundation\Http\Middleware\TrimStrings::class,
        Foundation\Http\Middleware\ConvertEmptyStringsToNull::class,
    ];
}

$app = new Foundation\Application(getenv('APP_FOLDER'));
$app->singleton(Illuminate\Contracts\Debug\ExceptionHandler::class, Foundation\Exceptions\Handler::class);
$app->booted(fn () => require __DIR__.'/blog.php');
$app->make(Kernel::class)->handle(Illuminate\Http\Request::capture())->send();
